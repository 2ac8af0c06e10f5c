site_name: Nested tic-tac-toe
docs_dir: pages
use_directory_urls: false # So that it opens from a folder, with no server.
plugins: [tictactoe]
theme:
  name: material
  font: false
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Dark }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Light }
