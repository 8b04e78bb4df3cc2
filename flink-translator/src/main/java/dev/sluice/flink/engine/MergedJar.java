package dev.sluice.flink.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOSupplier;

/** A class path as one jar. Entries are copied as they are packed, which takes no inflating. */
final class MergedJar {
  private static final String SERVICES = "META-INF/services/";

  /** These describe one of the jars, and would be false of the whole. */
  private static final Pattern OF_ONE_JAR =
      Pattern.compile("META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC))");

  private final ZipArchiveOutputStream out;
  private final Set<String> names = new HashSet<>();
  private final Map<String, ByteArrayOutputStream> services = new LinkedHashMap<>();

  private MergedJar(ZipArchiveOutputStream out) {
    this.out = out;
  }

  /** Of two entries with one name the first counts, but for lists of services, which are joined. */
  static void write(List<File> classPath, Path jar) throws IOException {
    try (ZipArchiveOutputStream out =
        new ZipArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(jar), 1 << 20))) {
      MergedJar merged = new MergedJar(out);
      merged.put(
          JarFile.MANIFEST_NAME, "Manifest-Version: 1.0\nMulti-Release: true\n".getBytes(UTF_8));
      for (File code : classPath) {
        if (code.isDirectory()) {
          merged.addFolder(code);
        } else {
          merged.addJar(code);
        }
      }
      for (Map.Entry<String, ByteArrayOutputStream> list : merged.services.entrySet()) {
        merged.put(list.getKey(), list.getValue().toByteArray());
      }
    }
  }

  private void addFolder(File folder) throws IOException {
    for (File file : FileUtils.listFiles(folder, null, true)) {
      String name =
          FilenameUtils.separatorsToUnix(folder.toPath().relativize(file.toPath()).toString());
      if (takes(name, () -> Files.newInputStream(file.toPath()))) {
        put(name, Files.readAllBytes(file.toPath()));
      }
    }
  }

  private void addJar(File jar) throws IOException {
    try (ZipFile zip = ZipFile.builder().setFile(jar).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
        if (!entry.isDirectory() && takes(entry.getName(), () -> zip.getInputStream(entry))) {
          out.addRawArchiveEntry(entry, zip.getRawInputStream(entry));
        }
      }
    }
  }

  /** Whether the entry is to be copied now. A list of services is kept for the end. */
  private boolean takes(String name, IOSupplier<InputStream> content) throws IOException {
    if (!name.startsWith(SERVICES)) {
      return !OF_ONE_JAR.matcher(name).matches() && names.add(name);
    }
    try (InputStream lines = content.get()) {
      OutputStream list = services.computeIfAbsent(name, first -> new ByteArrayOutputStream());
      lines.transferTo(list);
      list.write('\n');
    }
    return false;
  }

  private void put(String name, byte[] content) throws IOException {
    out.putArchiveEntry(new ZipArchiveEntry(name));
    out.write(content);
    out.closeArchiveEntry();
  }
}
