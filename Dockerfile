FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/hearts-bot \
    && /opt/hearts-bot/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/hearts-bot /opt/hearts-bot
# FriBiDi lets pictures show right-to-left names. Add fonts-noto-cjk for East Asian ones.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --home-dir /data hearts && install -d -m 700 -o hearts -g hearts /data
# The database is /data/hearts-bot/hearts.db.
ENV PATH=/opt/hearts-bot/bin:$PATH XDG_DATA_HOME=/data NUMBA_CACHE_DIR=/data/cache
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["hearts-bot"]
CMD ["run"]
