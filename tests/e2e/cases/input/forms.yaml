tests:
  - name: each control in its own way
    steps:
      - open: /forms.html
      - fill_form: {Name: Åsa 🌿, Mail: "", Day: 2031-02-03, Size: Medium, Gift: yes, Post: Slow}
      - click: Send
      - {expect: "css=#said", text: "Sent name=%C3%85sa+%F0%9F%8C%BF&mail=&day=2031-02-03&size=m&gift=on&post=2"}
  - name: the field with the focus
    steps:
      - open: /forms.html
      - {fill: , with: New}
      - type: "er é東😀"
      - {type: .org, into: Mail}
      - {expect: Name, value: Newer é東😀}
      - {expect: Mail, value: a@b.org}
      - press: Enter
      - see: Sent
  - name: keys
    steps:
      - open: /forms.html
      - {type: "a?", into: Keys}
      - press: [Control+A, Delete]
      - {expect: "css=#said", text: "a/KeyA ?/Slash ^Control/ControlLeft ^a/KeyA Delete/Delete"}
      - {expect: Keys, is: empty}
  - name: masks, editors and switches
    steps:
      - open: /forms.html
      - fill_form: {Card: "12345678", Keyed: ab, Story: The end, Dark: yes}
      - {expect: Card, value: 1234 5678}
      - {expect: Keyed, value: ab}
      - {expect: Story, value: The end}
  - name: lists of the page's own
    steps:
      - open: /forms.html
      - {select: Town, option: Berlin}
      - see: Town Berlin
      - {select: Toppings, option: [Mint, Lime]}
      - {expect: "css=[aria-selected=true]", texts: [Mint, Lime]}
  - name: tags are replaced
    steps:
      - open: /forms.html
      - {select: Labels, option: [Idea, Bug]}
      - {expect: "css=#tags", text: Idea Bug}
  - name: a calendar over the next field
    steps:
      - open: /forms.html
      - fill_form: {Due: 1 May, Reason: Rent}
      - {expect: Reason, value: Rent}
  - name: files
    steps:
      - open: /forms.html
      - {upload: Attach, file: _note.txt}
      - see: Attached words
      - {upload: Browse, file: _note.txt}
      - see: _note.txt
  - name: a missing file
    steps: [open: /forms.html, {upload: Attach, file: none.txt}]
  - name: cut short
    steps: [open: /forms.html, {fill: Short, with: abcd}]
  - name: a lost point
    steps: [open: /forms.html, {fill: Amount, with: "12.50"}]
  - name: read-only
    steps: [open: /forms.html, {fill: Fixed, with: x, timeout: 1s}]
  - name: not a date
    steps: [open: /forms.html, {fill: Day, with: 03/02/2031}]
  - name: no such option
    steps: [open: /forms.html, {select: Size, option: Huge, timeout: 1s}]
  - name: a box that will not tick
    steps: [open: /forms.html, {check: Stubborn, timeout: 1s}]
