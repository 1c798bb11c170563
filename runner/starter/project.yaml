# yaml-language-server: $schema=.callsheet/project.schema.json
# Settings for every playbook in this folder.

# callsheet serves the example page itself. To test your own site, put a line like this in place of the last two:
# base_url: https://shop.example
server:
  folder: _example
