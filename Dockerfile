# BASE can be any Debian with python3, version 3.11 or newer, and its venv module.
ARG BASE=python:3.11-slim

FROM ${BASE} AS package
ENV PATH=/opt/omba/bin:$PATH
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.cache --mount=type=cache,target=/root/.npm \
    python3 -m venv /opt/omba \
    && pip install --only-binary llvmlite,numba,numpy --constraint constraints.txt '.[postgres]' \
    && pip uninstall --yes pip setuptools

# A stage of its own, because the site's build installs Node beside Omba.
FROM package AS site
RUN --mount=type=cache,target=/root/.cache --mount=type=cache,target=/root/.npm --mount=type=cache,target=/source/build \
    python -m ensurepip && python scripts/site/build.py --out /opt/site

FROM ${BASE}
RUN useradd --uid 6622 --create-home omba && install -d -o omba -g omba /data
COPY --from=package /opt/omba /opt/omba
COPY --from=site /opt/site /opt/site
ENV PATH=/opt/omba/bin:$PATH \
    OMBA_HOST=0.0.0.0 \
    OMBA_PORT=6622 \
    OMBA_SITE=/opt/site \
    OMBA_DATA_DIR=/data \
    OMBA_CACHE_DIR=/data/cache
USER omba
WORKDIR /data
VOLUME /data
EXPOSE 6622
HEALTHCHECK --start-period=2m --timeout=10s CMD no_proxy=127.0.0.1 python -c \
    "import urllib.request; urllib.request.urlopen('http://127.0.0.1:$OMBA_PORT/api/health')"
CMD ["omba", "serve"]
