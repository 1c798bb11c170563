tests:
  - name: the whole text, however it is spelt
    steps:
      - open: /words.html
      - for_each:
          - {say: keep going, id: spaced}
          - {say: Crème brûlée, id: composed}
          - {say: "It's \"fine\"", id: quotes}
          - {say: Einstellungen, id: soft}
          - {say: οδος, id: greek}
          - {say: 設定を保存, id: japanese}
          - {say: ×, id: sign}
          - {say: Just words, id: plain}
        steps: &try
          - click: ${item.say}
          - {expect: "css=#said", text: "got ${item.id}"}
  - name: decoration
    steps:
      - open: /words.html
      - for_each:
          - {say: Alerts, id: count}
          - {say: Archive, id: exact}
          - {say: Earlier, id: arrow}
          - {say: Find, id: shortcut}
          - {say: Bin, id: emoji}
          - {say: Messages, id: badge}
          - {say: Boston fern, id: card}
        steps: *try
  - name: accessible names
    steps:
      - open: /words.html
      - for_each:
          - {say: Open menu, id: label}
          - {say: Export everything, id: referenced}
          - {say: Zoom in, id: alt}
          - {say: Rotate, id: drawing}
          - {say: Rename file, id: reader}
          - {say: Undo, id: styled}
          - {say: Send it, id: submit}
        steps: *try
  - name: ranking
    steps:
      - open: /words.html
      - for_each: [{say: Print, id: text}, {say: Checkout, id: control}, {say: Go, id: link}]
        steps: *try
  - name: prefixes and alternatives
    steps:
      - open: /words.html
      - click: contains=ccoun
      - see: got account
      - click: testid=q"t
      - see: got testid
      - click: xpath=//div[@data-id]/text()
      - see: got plain
      - click: [Sign in, Earlier]
      - see: got arrow
  - name: part of a control's text
    steps: [open: /words.html, {click: Remove, timeout: 1s}]
  - name: a sign is no decoration
    steps: [open: /words.html, {click: "F#", timeout: 1s}]
  - name: text= takes no decoration
    steps: [open: /words.html, {click: text=Alerts, timeout: 1s}]
  - name: hidden
    steps: [open: /words.html, {click: Secret door, timeout: 1s}]
  - name: a selector that is none
    steps: [open: /words.html, click: "css=a[["]
