tests:
  - name: each shape of an image map is pressed, however far down it is
    steps:
      - open: /areas.html
      - for_each: [shed, pond, hedge]
        steps:
          - click: ${item}
          - see: Went to ${item}
  - name: an area is shown if its picture is
    steps:
      - open: /areas.html
      - see: Shed
      - not_see: Stairs
