site_name: Nested tic-tac-toe
docs_dir: pages
use_directory_urls: false # So that it opens from a folder, with no server.
plugins: [tictactoe]
theme:
  name: material
  font: false
  palette:
    - media: "(prefers-color-scheme)"
      toggle: { icon: material/brightness-auto, name: Switch to light }
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: material/weather-sunny, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: material/weather-night, name: Follow the system }
