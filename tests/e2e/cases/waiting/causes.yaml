# Probe puts in the title how things stood at the moment of its click, so a click that came early shows.
tests:
  - name: effects are followed
    steps:
      - for_each: [timers, fetches, reader, xhr, script, module, interval, frames, animation, channel, database, worker, observer, frame, history,
                   pauses, task, transition, prototypes]
        steps:
          - open: /causes.html?${item}
          - click: Start
          - click: Probe
          - {expect_title: , equals: "${item} done", timeout: 1s}
  - name: a redirect by script
    steps:
      - open: /causes.html?redirect
      - click: Start
      - {click: Start, timeout: 1500ms}
