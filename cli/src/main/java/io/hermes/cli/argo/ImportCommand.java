package io.hermes.cli.argo;

import picocli.CommandLine.Command;

/** {@code hermes import}. */
@Command(
        name = "import",
        description = "Prints Hermes resources for those of another system.",
        subcommands = ArgoCommand.class)
public final class ImportCommand {}
