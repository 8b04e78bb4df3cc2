package dev.sluice.formula.function;

import dev.sluice.formula.bound.Expression;
import dev.sluice.formula.bound.RandomBits;
import dev.sluice.formula.syntax.Span;
import dev.sluice.formula.syntax.SyntaxNode;
import dev.sluice.step.StepContext;

/** What the functions in one formula know about their step and run. */
public final class CallContext {
  private final StepContext step;
  private final String site;
  private int randomCalls;

  /** The site tells the formula from the others of its step. */
  public CallContext(StepContext step, String site) {
    this.step = step;
    this.site = site;
  }

  /** The function that a call names. The planner hears if it is costly. */
  public FormulaFunction find(SyntaxNode.Call call) {
    FormulaFunction function = Functions.find(call);
    if (Functions.isCostly(function)) {
      step.declareCostly();
    }
    return function;
  }

  StepContext step() {
    return step;
  }

  /** The context for a call that gives the same random values wherever its text is copied to. */
  CallContext at(Span call) {
    return new CallContext(step, Integer.toString(call.start()));
  }

  /** Bits that differ from those of every other call, and from those with another salt. */
  Expression randomBits(String salt) {
    return new RandomBits(step, site + '\0' + randomCalls++ + '\0' + salt);
  }
}
