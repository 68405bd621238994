name: release

# Needs the variables REGISTRY (a host), REGISTRY_PATH (below it, for the image and the chart) and MAVEN_REPOSITORY (a URL).
# Without the secrets REGISTRY_USER, REGISTRY_TOKEN, MAVEN_USER and MAVEN_TOKEN it logs in as the workflow.
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/build.yaml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    env:
      REPOSITORY: ${{ vars.REGISTRY }}/${{ vars.REGISTRY_PATH }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
          server-id: release
          server-username: MAVEN_USER
          server-password: MAVEN_TOKEN
      - uses: azure/setup-helm@v5
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ secrets.REGISTRY_USER || github.actor }}
          password: ${{ secrets.REGISTRY_TOKEN || github.token }}
      - name: Take the version from the tag
        run: echo "VERSION=${GITHUB_REF_NAME#v}" >>"$GITHUB_ENV"
      - name: Build the archive, its SBOM and the chart
        run: .ci/release build "$VERSION" "$REPOSITORY/hermes"
      - name: Publish the image for x86 and Arm, with its SBOM
        uses: docker/build-push-action@v7
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          tags: ${{ env.REPOSITORY }}/hermes:${{ env.VERSION }}
          sbom: true
          push: true
      - name: Publish the chart
        run: helm push "target/release/hermes-$VERSION.tgz" "oci://$REPOSITORY/charts"
      - name: Publish the SDK
        run: .ci/release sdk "$URL"
        env:
          URL: ${{ vars.MAVEN_REPOSITORY }}
          MAVEN_USER: ${{ secrets.MAVEN_USER || github.actor }}
          MAVEN_TOKEN: ${{ secrets.MAVEN_TOKEN || github.token }}
      - name: Publish the archive
        run: gh release create "$GITHUB_REF_NAME" --notes-file target/release/notes.md target/release/hermes-* target/release/SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
