# yaml-language-server: $schema=.callsheet/playbook.schema.json
# Each step names things by the words on the page. `callsheet actions` lists what a step can do.
name: A visitor joins the newsletter
steps:
  - open: /
  - fill: Your name
    with: Ada
  - check: Send me offers too
  - click: Join
  - see: Welcome, Ada
  - screenshot: welcome
