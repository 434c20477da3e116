FROM node:26-slim AS build
WORKDIR /source
COPY . .
RUN ./dev pack

FROM node:26-slim
RUN --mount=from=build,source=/source,target=/source \
    npm install --global /source/loopledger-analyzer-*.tgz && npm cache clean --force && install -d -o node /data
USER node
VOLUME /data
EXPOSE 4317 4318
ENTRYPOINT ["loopledger"]
# This address needs LOOPLEDGER_SEND_TOKEN and LOOPLEDGER_READ_TOKEN.
CMD ["serve", "--host", "0.0.0.0", "--data", "/data"]
