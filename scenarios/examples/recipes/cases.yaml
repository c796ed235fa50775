# How to build each recipe, and what every-step must say of it. RecipesIT runs them, and its Recipe
# record explains the keys.

go-protobuf:
  build:
    - go vet ./... && ! gofmt -l . | grep .
    - CGO_ENABLED=0 go build -o bin/ ./cmd/...
  image: GOOS=linux CGO_ENABLED=0 go build -o bin/ ./cmd/... && docker build -q -t go-shipping .
  steps: [INSERT INTO inbox, INSERT INTO shipments, COMMIT, basic.ack]
  breaks: [duplicated]
  flaw: {step: INSERT INTO shipments, fault: overtaken, pattern: check-then-act}

celery:
  build:
    - &python >-
      python3 -m venv ../.venv && ../.venv/bin/pip install --quiet -r ../requirements.txt
      && ../.venv/bin/ruff format --check . && ../.venv/bin/ruff check .
      && ../.venv/bin/mypy --config-file ../pyproject.toml .
  steps: [INSERT INTO inbox, INSERT INTO shipments, COMMIT, basic.ack]
  breaks: [lost]
  flaw: {step: INSERT INTO shipments, fault: crash-before, pattern: ack-before-effect}
  also:
    basic.ack: [crash-after]
    INSERT: [crash-before, crash-after, request-lost, reply-lost]
    COMMIT: [crash-before, request-lost]

dramatiq:
  build: [*python]
  steps: ["EVAL shipped:ID", basic.ack]
  breaks: [lost]
  flaw: {step: "SET shipped:ID NX", fault: crash-after, pattern: mark-before-effect}
  also: {SET: [reply-lost], RPUSH: [crash-before, request-lost]}

nestjs:
  build: [npm install --no-audit --no-fund, npm run build]
  outage: mongodb
  steps: [findAndModify inbox, insert shipments, commitTransaction, basic.ack]
  breaks: [lost]
  flaw: {step: findAndModify inbox, fault: crash-after, pattern: mark-before-effect}
  also: {insert shipments: [crash-before]}

spring-cloud-stream:
  build: [mvn -B -q verify]
  steps: [INSERT INTO inbox, INSERT INTO shipments, COMMIT, basic.ack]
  breaks: [duplicated]
  flaw: {step: COMMIT, fault: crash-after, pattern: no-deduplication}
  also:
    INSERT: [overtaken]
    COMMIT: [reply-lost, overtaken]
    basic.ack: [crash-before, request-lost, overtaken]
