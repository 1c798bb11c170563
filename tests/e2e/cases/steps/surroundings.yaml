browser:
  device: Pixel 7
  locale: de-DE
  timezone: Asia/Tokyo
  color_scheme: dark
  geolocation: {latitude: 59.9, longitude: -10.7}
  permissions: notifications
tests:
  - name: the clock
    steps:
      - clock: 2031-12-24T18:00
      - open: /surroundings.html
      - see: 2031-12-24 18:00
      - advance_clock: 20m
      - see: Signed in
      - advance_clock: 630s
      - see: [Expired, "2031-12-24 18:30"]
      - create_tab: ${site_b}/surroundings.html
      - see: 2031-12-24 18:30
  - name: advancing without setting
    steps:
      - open: /surroundings.html
      - advance_clock: 2h
      - see: Expired
      - {script: return await new Promise(requestAnimationFrame), as: frame_time}
      - {expect_value: "${frame_time}", above: 7200000}
  - name: the viewport
    steps:
      - open: /surroundings.html
      - see: 412 by 915
      - viewport: 500x400
      - see: 500 by 400
      - create_tab: /surroundings.html
      - see: 500 by 400
  - name: cookies
    steps:
      - {set_cookie: consent, value: all}
      - open: /surroundings.html
      - see: consent=all
      - open: ${site_b}/surroundings.html
      - not_see: consent=all
  - name: a cookie that the browser refuses
    steps: [{script: return "a=b", as: name}, {set_cookie: "${name}", value: c}]
  - name: the settings, in a popup of another site too
    steps:
      - open: /surroundings.html
      - &ask
        script: |
          const {coords} = await new Promise((...ends) => navigator.geolocation.getCurrentPosition(...ends));
          const {state} = await navigator.permissions.query({name: 'notifications'});
          return [navigator.language, (1.5).toLocaleString(), new Date(0).getHours(), devicePixelRatio,
            matchMedia('(prefers-color-scheme: dark) and (pointer: coarse)').matches, /Android/.test(navigator.userAgent),
            coords.longitude, state, (await navigator.permissions.query({name: 'camera'})).state].join(' ');
        as: told
      - &check {expect_value: "${told}", equals: "de-DE 1,5 9 2.625 true true -10.7 granted denied"}
      - script: open(vars.site_b + '/surroundings.html')
      - expect_url: b.localhost
      - *ask
      - *check
