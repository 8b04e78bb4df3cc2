package dev.sluice.flink.table;

import dev.sluice.failure.Location;
import dev.sluice.option.Secret;
import dev.sluice.option.Syntax;
import dev.sluice.option.Template;
import dev.sluice.option.Value;
import java.io.Serializable;
import java.util.stream.Stream;

/** The value of one of a connector's options. Its secrets are read where the job is submitted. */
public record ConnectorOption(Template template, Location location) implements Serializable {
  static final String MASK = "***";

  @Syntax("text or secret")
  public static ConnectorOption parse(Value value) {
    return new ConnectorOption(value.asScalar("text").template(), value.location());
  }

  String reveal() {
    return template.fill(Secret::reveal);
  }

  Stream<String> secrets() {
    return template.parts().stream()
        .filter(Secret.class::isInstance)
        .map(part -> ((Secret) part).reveal());
  }

  @Override
  public String toString() {
    return MASK;
  }
}
