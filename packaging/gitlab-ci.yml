# Runs the playbooks in tests/ in three shards, and makes one report of them.
# Copy it to .gitlab-ci.yml, and set the variable CALLSHEET_REPOSITORY to the git URL of callsheet's source.
stages: [package, test, report]
default:
  image: debian:12

package:
  stage: package
  script:
    - apt-get update && apt-get install --yes --no-install-recommends ca-certificates git make
    - git clone --depth 1 "$CALLSHEET_REPOSITORY" callsheet
    - make -C callsheet deb
  artifacts:
    paths: [callsheet/build/*.deb]

test:
  stage: test
  parallel: 3
  script:
    - >-
      apt-get update && apt-get install --yes --no-install-recommends
      ./callsheet/build/*.deb chromium-headless-shell fonts-liberation ca-certificates
    - callsheet run tests --retries 1 --shard $CI_NODE_INDEX/$CI_NODE_TOTAL --out shards/$CI_NODE_INDEX
  artifacts:
    when: always
    paths: [shards]

report:
  stage: report
  when: always
  script:
    - apt-get update && apt-get install --yes --no-install-recommends ./callsheet/build/*.deb
    - callsheet merge shards/* --out report
  artifacts:
    when: always
    paths: [report]
    reports: {junit: report/junit.xml}
