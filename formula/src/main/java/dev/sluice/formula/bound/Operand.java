package dev.sluice.formula.bound;

import dev.sluice.failure.JobMistakes;
import dev.sluice.failure.Wording;
import dev.sluice.formula.syntax.Span;
import dev.sluice.step.RowErrors;
import dev.sluice.type.Type;
import java.util.function.Predicate;

/** An expression and the text that it came from, so that a wrong type is shown at its place. */
public record Operand(Expression expression, Span span) {
  public Type type() {
    return expression.type();
  }

  /** Whether this is {@code Null()}, which fits any type. */
  public boolean isUntyped() {
    return expression == Constant.NULL;
  }

  /** The expression, which must be a condition. The user names whatever needs it so. */
  public Expression asBoolean(String user) {
    return as(Type.BOOLEAN::equals, Type.BOOLEAN, user + " needs true or false");
  }

  public Expression asNumber(String user) {
    return as(Type::isNumber, Type.INT64, user + " needs a number");
  }

  public Expression asText(String user) {
    return as(Type::isText, Type.TEXT, user + " needs text");
  }

  /**
   * The expression, or else a mistake that starts with what is needed.
   *
   * @param typical one of the accepted types
   */
  public Expression as(Predicate<Type> accepted, Type typical, String needed) {
    if (isUntyped()) {
      return new Constant(typical, null);
    }
    if (!accepted.test(type())) {
      throw span.mistake(needed + ", but " + description() + advice(typical));
    }
    return expression;
  }

  /** This as it is read beside a value of another type: a text literal beside a date is a date. */
  public Operand beside(Type other) {
    if (isUntyped()) {
      return new Operand(new Constant(other, null), span);
    }
    if (other.equals(Type.DOUBLE) && type().isNumber() && expression instanceof Constant) {
      return new Operand(Casts.toDouble(expression), span);
    }
    if (!other.isTemporal() || !maySpellDate()) {
      return this;
    }
    return new Operand(
        expression instanceof Constant
            ? readAsOneOf(other, Type.TIMESTAMP)
            : Casts.convert(expression, other),
        span);
  }

  /** Whether this is text that is read as a date when it stands beside one. */
  boolean maySpellDate() {
    return expression instanceof IsoText || (type().isText() && expression instanceof Constant);
  }

  /** This as one side of a comparison. */
  Operand compared() {
    return expression instanceof IsoText ? beside(Type.TIMESTAMP) : this;
  }

  /** This text constant as the first of the types that it spells, or else a mistake. */
  public Expression readAsOneOf(Type... types) {
    for (Type type : types) {
      if (Casts.convert(expression, type) instanceof Constant constant) {
        return constant;
      }
    }
    RowErrors errors = new RowErrors();
    Constant.evaluateOnce(Casts.convert(expression, types[0], new DateReading(types[0])), errors);
    throw span.mistake(errors.of(0).description());
  }

  /** Whether both certainly have the same value in every row. */
  boolean isSameAs(Operand other) {
    if (expression instanceof ColumnValue own && other.expression instanceof ColumnValue theirs) {
      return own.index() == theirs.index();
    }
    // Parts that a query has made up borrow the place of another, so text alone does not tell.
    return !expression.isRandom()
        && span.start() != other.span.start()
        && span.text().equals(other.span.text())
        && expression.getClass() == other.expression.getClass()
        && expression.columns().equals(other.expression.columns());
  }

  /** A mistake here, because this and the other are of types that do not go together. */
  JobMistakes clash(String rule, Operand other) {
    String advice = type().isText() ? advice(other.type()) : other.advice(type());
    return span.mistake(rule + ": " + other.description() + " and " + description() + advice);
  }

  private String description() {
    return Wording.quote(span.text()) + " is " + type();
  }

  private String advice(Type wanted) {
    if (wanted.isText()) {
      return "; convert it with ToString";
    }
    if (type().isText() && (wanted.isNumber() || wanted.isTemporal())) {
      String function = wanted.isNumber() ? "ToNumber" : "ToDate or DateTimeParse";
      return expression instanceof Constant
          ? ""
          : "; convert the text with " + function + ", or give its column a type";
    }
    if (type().isTemporal() && wanted.isNumber()) {
      return "; to calculate with dates, use DateTimeAdd or DateTimeDiff";
    }
    if (type().isTemporal() && wanted.isTemporal()) {
      return "; convert one with ToDate or ToDateTime";
    }
    return type().isNumber() && wanted.equals(Type.BOOLEAN) ? "; compare it, as in x != 0" : "";
  }
}
