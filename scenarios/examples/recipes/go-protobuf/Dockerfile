# First: CGO_ENABLED=0 GOOS=linux go build -o bin/ ./cmd/...
FROM scratch
COPY bin/worker bin/send /bin/
USER 65534
ENTRYPOINT ["/bin/worker"]
