# Defaults for every playbook in this folder.

# callsheet serves the demo shop itself, and `open: /` leads there.
server:
  folder: _site

# `--env phone` runs every playbook on a small screen, and `--env staging` against a copy of the shop elsewhere.
environments:
  phone:
    browser:
      viewport: 390x844
  staging:
    base_url: ${env.STAGING_URL}
    retries: 1
