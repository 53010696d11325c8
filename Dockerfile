FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/laurel ./cmd/laurel \
 && mkdir /out/empty

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /out/empty /data
COPY --from=build --chown=65532:65532 /out/empty /tmp
COPY --from=build /out/laurel /usr/bin/laurel
USER 65532:65532
# This address is beyond loopback, so the server starts only with LAUREL_ADMIN_KEY.
ENV LAUREL_LISTEN=:7373 LAUREL_STORE=/data
VOLUME /data
EXPOSE 7373
ENTRYPOINT ["/usr/bin/laurel"]
CMD ["serve"]
