# The image for `play controller` and `play job`:
#   podman build -t localhost/play:0.1.0 .
#   docker build -f Containerfile -t localhost/play:0.1.0 .
FROM docker.io/library/node:22-bookworm-slim AS build
WORKDIR /opt/play
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY build.config.mjs tsconfig.json ./
COPY engine engine
COPY modules modules
RUN node build.config.mjs && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM docker.io/library/node:22-bookworm-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates openssh-client \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/play/package.json /opt/play/
COPY --from=build /opt/play/node_modules /opt/play/node_modules
COPY --from=build /opt/play/dist /opt/play/dist
RUN ln -s /opt/play/dist/play.js /usr/local/bin/play && install -d -o 1000 -g 1000 /project
# The base image's `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
WORKDIR /project
ENTRYPOINT ["play"]
CMD ["--help"]
