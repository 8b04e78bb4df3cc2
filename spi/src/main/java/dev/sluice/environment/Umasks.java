package dev.sluice.environment;

/**
 * The two umasks that matter to a guest's new files.
 *
 * @param own the command's, which they must follow
 * @param host this process's, which the system applies
 */
public record Umasks(int own, int host) {}
