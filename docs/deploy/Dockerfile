# From the root of the repository: docker build -f docs/deploy/Dockerfile -t hullbreach .
FROM python:3.11-slim

# Named one by one, so that a config.toml or a database in the checkout never reaches the image.
WORKDIR /src
COPY pyproject.toml README.md LICENSE docs/deploy/constraints.txt ./
COPY bot bot
COPY cogs cogs
COPY rules rules
RUN pip install --no-cache-dir -c constraints.txt . \
    && useradd --create-home hullbreach \
    && install -d -o hullbreach -m 700 /data

USER hullbreach
WORKDIR /data
VOLUME /data
ENV HULLBREACH_DATABASE=/data/hullbreach.db
ENTRYPOINT ["hullbreach"]
CMD ["run"]
