package dev.harrier.harness.fault.step;

import dev.harrier.harness.input.Default;
import dev.harrier.harness.input.Inline;
import dev.harrier.harness.input.Plugin;
import dev.harrier.reports.summary.Steps;
import java.time.Duration;
import java.util.List;

/** The faults at a handler's steps. {@link StepAim} and {@link StepInjector} do them. */
public final class StepFaults implements Plugin {
  /** All earlier bytes arrive, the request does not, and the process is killed. */
  record CrashBefore(@Inline StepTarget aim) implements StepFault {
    @Override
    public Steps.Fault fault() {
      return Steps.Fault.CRASH_BEFORE;
    }
  }

  /** The server applies the request, and the process is killed before it has the reply. */
  record CrashAfter(@Inline StepTarget aim) implements StepFault {
    @Override
    public Steps.Fault fault() {
      return Steps.Fault.CRASH_AFTER;
    }
  }

  /** The request is dropped and its connection reset. The process lives. */
  record RequestLost(@Inline StepTarget aim) implements StepFault {
    @Override
    public Steps.Fault fault() {
      return Steps.Fault.REQUEST_LOST;
    }
  }

  /** The server applies the request, and its connection is reset. The process lives. */
  record ReplyLost(@Inline StepTarget aim) implements StepFault {
    @Override
    public Steps.Fault fault() {
      return Steps.Fault.REPLY_LOST;
    }
  }

  /** The stop signal comes while the request is held. */
  record Stopped(@Inline StepTarget aim) implements StepFault {
    @Override
    public Steps.Fault fault() {
      return Steps.Fault.STOPPED;
    }
  }

  /** A 503 for a call, or a nack for a publish, which has taken effect only if {@code applied}. */
  record ErrorReply(@Inline StepTarget aim, @Default("false") boolean applied)
      implements StepFault {
    @Override
    public Steps.Fault fault() {
      return applied ? Steps.Fault.ERROR_AFTER : Steps.Fault.ERROR_BEFORE;
    }
  }

  /**
   * The request is held while another instance gets the same message, and goes as far as it can.
   */
  record Overtaken(@Inline StepTarget aim, @Default("12s") Duration overtakeFor)
      implements StepFault {
    @Override
    public Steps.Fault fault() {
      return Steps.Fault.OVERTAKEN;
    }
  }

  @Override
  public List<Class<? extends Record>> records() {
    return List.of(
        EveryStep.class,
        CrashBefore.class,
        CrashAfter.class,
        RequestLost.class,
        ReplyLost.class,
        ErrorReply.class,
        Overtaken.class,
        Stopped.class);
  }
}
