tests:
  - name: striped rows
    steps: [open: /rows.html, {click: Remove, near: Ann, timeout: 1s}]
  - name: a row with a spanned cell
    steps: [open: /rows.html, {click: Edit, near: Cleo, timeout: 1s}]
  - name: rows named by links
    steps: [open: /rows.html, {click: Invite, near: Eve, timeout: 1s}]
  - name: boxes in rows named by links
    steps: [open: /rows.html, {check: Eve, timeout: 1s}]
  - name: the head and body of a card
    steps: [open: /rows.html, {click: Buy, near: Oak}, see: got oak]
  - name: a long list
    steps: [open: "/rows.html?long", {click: Refund, near: Order 4990}, see: got 4990]
  - name: the lines of a card
    steps: [open: /rows.html, {click: Pay, near: Hal}, see: got hal]
  - name: a list of headings with no boxes
    steps: [open: /rows.html, {click: Plant, near: Elm, timeout: 1s}]
  - name: one field never stands for another
    steps: [open: /rows.html, {fill: Country, with: Peru, timeout: 1s}]
  - name: words run on past what they are near
    steps: [open: /rows.html, {not_see: 2 items, near: 2 items}]
