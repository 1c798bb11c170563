tests:
  - name: dialogs
    steps:
      - open: /windows.html
      - {click: Delete, dialog: accept, dialog_says: 2 rows}
      - {click: Delete, dialog: dismiss}
      - {click: Rename, dialog: accept}
      - {click: Rename, dialog: accept, answer: Ivy}
      - {click: Postpone, dialog: accept}
      - click: Greet
      - {expect: "css=#said", text: Log true false none Ivy true}
  - name: unannounced
    steps: [open: /windows.html, click: Delete]
  - name: unannounced, after the last step
    steps: [open: /windows.html, click: Postpone]
  - name: not excused by the next step's optional
    steps: [open: /windows.html, click: Postpone, {click: Survey, optional: true}]
  - name: other words
    steps: [open: /windows.html, {click: Delete, dialog: accept, dialog_says: 3 rows}]
  - name: never raised
    steps: [open: /windows.html, {click: Greet, dialog: accept, timeout: 1s}]
  - name: tabs
    steps:
      - open: /windows.html
      - click: Link
      - expect_title: Popup
      - switch_tab: opener
      - click: Slowly
      - click: Agree
      - see: Log agreed
      - switch_tab: last
      - close_tab
      - {click: Plain, holding: Control}
      - expect_title: Popup
      - close_tab: popup
      - click: File
      - wait_download: a.txt
      - see: Log agreed
  - name: history
    steps:
      - open: /windows.html
      - click: Plain
      - back
      - expect_title: Opener
      - forward
      - reload
      - expect_title: Popup
      - forward
  - name: a server error
    steps: [open: /windows.html, click: Broken]
