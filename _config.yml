title: Card Odds, Verified
author: the Card Odds, Verified authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", _build, node_modules]

execute:
  # tools/fresh_outputs.py runs every chapter instead, several at a time.
  execute_notebooks: "off"
  stderr_output: error

bibtex_bibfiles: [chapters/appendix/references.bib]

html:
  use_multitoc_numbering: true

launch_buttons:
  binderhub_url: ""

sphinx:
  local_extensions:
    browser_runtime: chapters/_extensions
    edition: chapters/_extensions
    evidence: chapters/_extensions
    language: chapters/_extensions
    mend: chapters/_extensions
    static_files: chapters/_extensions
    tools.downloads: .
    tools.fresh_outputs: .
  extra_extensions:
    - sphinx-mathjax-offline
    - sphinx_exercise
    - sphinx_proof
    - sphinx.ext.autodoc
  config:
    # It compiles the solver, which later chapters then find on disk.
    run_first: [chapters/preferans/open-cards]
    nb_render_markdown_format: myst
    myst_heading_anchors: 2
    nb_merge_streams: true
    nb_code_prompt_show: "Show the code"
    nb_code_prompt_hide: "Hide the code"
    html_static_path: [chapters/_static]
    html_theme_options:
      # Or the search box shows twice and the menu stays shut on a phone.
      navbar_persistent: []
      use_download_button: true
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    autodoc_member_order: bysource
    python_maximum_signature_line_length: 100
