package io.idlewind.cli.command;

import picocli.CommandLine.Option;

/** A command that only holds others. It takes no options, since they would not reach those others. */
abstract class Group {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;
}
