# One image for both roles: `api --host 0.0.0.0` (the default) and `worker`.
ARG BASE=python:3.11-slim-bookworm

# Kernels are compiled for a family of processors, not for the machine that builds the image,
# or every other machine would compile them again.
FROM ${BASE} AS base-amd64
ENV NUMBA_CPU_NAME=x86-64-v3 NUMBA_CPU_FEATURES=""

FROM ${BASE} AS base-arm64
ENV NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES=""

FROM base-${TARGETARCH} AS build
COPY pyproject.toml constraints.txt README.md /source/
COPY service /source/service
COPY worker /source/worker
RUN python3 -m venv /opt/ordimap \
    && /opt/ordimap/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source
# Numba's cache goes by the sources' times, of which an image layer keeps only whole seconds.
RUN find /opt/ordimap/lib/*/site-packages/worker -name '*.py' \
        -exec sh -c 'touch --date="@$(stat --format=%Y "$1")" "$1"' sh {} \; \
    && NUMBA_CACHE_DIR=/opt/kernels /opt/ordimap/bin/python -c 'import worker.runtime.solving' \
    && chmod -R a+rX /opt/kernels

FROM base-${TARGETARCH}
COPY --from=build /opt /opt
ENV PATH=/opt/ordimap/bin:$PATH \
    NUMBA_CACHE_DIR=/tmp/kernels \
    ORDIMAP_READY_FILE=/tmp/ready
USER 10001:10001
EXPOSE 8000
# Numba reads a cache only from a folder that it can write to, and /tmp is the only one.
ENTRYPOINT ["sh", "-c", "cp -RT /opt/kernels $NUMBA_CACHE_DIR && exec ordimap \"$@\"", "ordimap"]
CMD ["api", "--host", "0.0.0.0"]
