# Defaults for every playbook in this folder.

# callsheet serves the demo shop itself, and `open: /` leads there.
server:
  folder: _site
