# The underscore keeps this file from being run as a test of its own.
secrets: [SHOP_PASSWORD]

steps:
  - open: /sign-in.html
  - fill_form:
      Email: ada@example.com
      Password: ${SHOP_PASSWORD}
  - click: Sign in
  - see: Welcome back
