"""Hugo and Jekyll, which are given plain Markdown."""

import re
from pathlib import Path

import pytest

from tests.hosts.sites import BLOCK, PAGE, VIEWPORT, looked_at, run, served, widths_of_images, write
from tests.support import ROOT

pytestmark = [pytest.mark.thorough, pytest.mark.usefixtures("in_a_project")]

HEAD = f"<!doctype html>{VIEWPORT}<style>img{{max-width:100%}}</style>"


def test_hugo(browser):
    write("docs/index.md", "---\ntitle: Page\n---\n" + PAGE.replace("- An", "<!--more-->\n\n- An"))
    write("hugo/config.toml", "[markup.goldmark.renderer]\nunsafe = true\n")
    write("hugo/layouts/_default/single.html", HEAD + "{{ .Content }}")
    write("hugo/layouts/index.html", HEAD + "{{ range .Site.RegularPages }}{{ .Summary }}{{ end }}")
    hook = re.search(
        r"(?s)```go-html-template\n(.*?)```", (ROOT / "docs/publishing.md").read_text()
    )
    write("hugo/layouts/_default/_markup/render-image.html", hook[1])
    run("generate docs/index.md -o hugo/content/post/index.md")
    run("hugo --quiet", cwd="hugo")
    with served("hugo/public") as url:
        looked_at(browser, "hugo/public/post/index.html", url=f"{url}post/").close()
        assert widths_of_images(browser, f"{url}post/") == [360] * 5
        assert widths_of_images(browser, url) == [360]


@pytest.mark.more_hosts
def test_jekyll(browser):
    write("docs/index.md", f"---\nlayout: post\n---\n{BLOCK}\n{PAGE}")
    write("jekyll/_config.yml", "baseurl: /blog\npermalink: pretty\n")
    write("jekyll/_layouts/post.html", HEAD + "{{ content }}")
    posts = "{% for post in site.posts %}<article>{{ post.excerpt }}</article>{% endfor %}"
    write("jekyll/index.html", f"---\n---\n{posts}")
    run("generate docs/index.md -o jekyll/_posts/2026-01-01-a.md")
    run("jekyll build -d ../public/blog", cwd="jekyll")
    assert Path("public/blog/index.html").read_text().count("<article>") == 1
    with served("public") as url:
        post = "blog/2026/01/01/a/"
        looked_at(browser, f"public/{post}index.html", identical=4, url=url + post).close()
        assert widths_of_images(browser, url + post) == [360] * 6
        assert widths_of_images(browser, f"{url}blog/") == [360]
