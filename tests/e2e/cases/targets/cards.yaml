before: [open: /cards.html]
tests:
  - name: a box is named by its title
    steps:
      - {see: Ada, within: People}
      - {not_see: Friday, within: People}
      - {click: Edit, within: People}
      - {see: Editing, within: People}
      - {see: Friday, within: Dates}
      - {see: Bob, within: History}
      - {see: Bob, within: Details}
      - {not_see: Paid, within: Details}
  - name: a heading comes first
    steps:
      - {see: Real part, within: Links}
      - {not_see: Plain words, within: Links}
  - name: not the whole page
    steps: [{not_see: Nothing, within: Helpdesk, timeout: 1s}]
  - name: not a menu
    steps: [{not_see: Nothing, within: Tools, timeout: 1s}]
  - name: not the boxes after a folded one
    steps: [{not_see: Nothing, within: Folded, timeout: 1s}]
  - name: not a first cell
    steps: [{not_see: Nothing, within: Fern, timeout: 1s}]
  - name: not a list by its first row
    steps: [{not_see: Nothing, within: Ivy, timeout: 1s}]
  - name: not a box with several titles
    steps: [{not_see: Nothing, within: Morning, timeout: 1s}]
  - name: not by a line like any other
    steps: [{not_see: Nothing, within: Call back, timeout: 1s}]
  - name: not the head of a padded box
    steps: [{not_see: Missed, within: Visits, timeout: 1s}]
  - name: not the head of a box without a frame
    steps: [{not_see: Declined, within: Payments, timeout: 1s}]
