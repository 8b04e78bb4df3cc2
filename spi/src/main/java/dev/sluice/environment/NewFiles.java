package dev.sluice.environment;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Optional;

/**
 * Makes files and folders as the current run's own process would. A umask belongs to a whole
 * process, so those of a guest get their mode afterwards.
 */
@SuppressWarnings("OctalInteger") // Modes are written so.
public final class NewFiles {
  /** The mode that most programs ask for. */
  public static final int USUAL_MODE = 0666;

  private static final int ALL = 0777;

  private NewFiles() {}

  /**
   * Makes an empty file.
   *
   * @param mode the one to ask for, before the umask. Only a guest heeds it.
   * @throws FileAlreadyExistsException if the name is taken
   */
  public static Path createFile(Path file, int mode) throws IOException {
    Optional<Umasks> umasks = RunEnvironment.current().umasks();
    if (umasks.isEmpty()) {
      return Files.createFile(file);
    }
    Files.createFile(
        file, PosixFilePermissions.asFileAttribute(EnumSet.allOf(PosixFilePermission.class)));
    return settle(file, mode, umasks.get());
  }

  /** As {@link Files#createDirectories}. */
  public static Path createFolders(Path folder) throws IOException {
    Optional<Umasks> umasks = RunEnvironment.current().umasks();
    Path parent = folder.getParent();
    if (umasks.isPresent() && parent != null && Files.notExists(folder)) {
      createFolders(parent);
      try {
        return settle(Files.createDirectory(folder), ALL, umasks.get());
      } catch (FileAlreadyExistsException e) {
        // Another run has just made it, or something else has the name.
      }
    }
    return Files.createDirectories(folder);
  }

  /**
   * Sets the mode of something that was made with all rights. Those that it got show whether the
   * host's umask has limited them, or a default access control list, which overrides any umask.
   */
  private static Path settle(Path made, int mode, Umasks umasks) throws IOException {
    int got = (Integer) Files.getAttribute(made, "unix:mode");
    int allowed = (got & ALL) == (ALL & ~umasks.host()) ? ~umasks.own() : got;
    try {
      Files.setAttribute(made, "unix:mode", (got & ~ALL) | (mode & allowed));
    } catch (FileSystemException e) {
      // This file system has no modes.
    }
    return made;
  }
}
