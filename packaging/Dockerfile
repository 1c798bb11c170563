# callsheet with a headless Chromium. From the root of the source:
#
#     docker build -f packaging/Dockerfile -t callsheet .

FROM debian:12-slim AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make
COPY . /source
RUN make -C /source deb

FROM debian:12-slim
COPY --from=build /source/build/callsheet_*.deb /tmp/
RUN apt-get update \
    && apt-get install --yes --no-install-recommends /tmp/callsheet_*.deb \
        chromium-headless-shell fonts-liberation ca-certificates \
    && rm -r /tmp/callsheet_*.deb /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 callsheet \
    && install -d -o callsheet /work
# Not root, for whom Chromium has no sandbox.
USER callsheet
WORKDIR /work
CMD ["callsheet", "--help"]
