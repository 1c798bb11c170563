# yaml-language-server: $schema=.callsheet/playbook.schema.json
# Each step names things by the words on the page. `callsheet actions` lists what a step can do.
name: The site opens
@STEPS@  - screenshot: start
  # So far this proves only that the page answers. Go on with your own words, without the #:
  # - click: Contact
  # - see: Send us a message
