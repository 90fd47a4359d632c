FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source

# Dependencies first: this layer is rebuilt only when the locks change.
COPY docker/requirements.txt docker/requirements-build.txt ./
RUN python -m venv /opt/build \
    && /opt/build/bin/pip install --require-hashes -r requirements-build.txt \
    && python -m venv --without-pip /opt/treeorder \
    && /opt/build/bin/pip --python /opt/treeorder/bin/python install \
        --require-hashes --only-binary :all: -r requirements.txt

COPY pyproject.toml README.md LICENSE NOTICE ./
COPY LICENSES LICENSES
COPY service service
COPY export export
# `pip check` fails the build when the lock lacks something that pyproject.toml asks for.
RUN /opt/build/bin/pip wheel --no-deps --no-build-isolation --wheel-dir wheels . \
    && /opt/build/bin/pip --python /opt/treeorder/bin/python install --no-deps wheels/*.whl \
    && /opt/build/bin/pip --python /opt/treeorder/bin/python check

FROM python:3.11-slim-bookworm
COPY --from=build /opt/treeorder /opt/treeorder
ENV PATH=/opt/treeorder/bin:$PATH PYTHONDONTWRITEBYTECODE=1 ORT_DISABLE_TELEMETRY=1 TREEORDER_HOST=0.0.0.0
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD ["python", "-m", "treeorder.server.healthcheck"]
ENTRYPOINT ["treeorder"]
CMD ["serve"]
