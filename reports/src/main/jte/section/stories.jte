@import dev.harrier.reports.summary.Story
@import dev.harrier.reports.summary.Summary
@param Summary run
@if(!run.stories().isEmpty())
  <section id="stories">
    <h2>The first offending messages</h2>
    @for(Story story : run.stories())
      <details open="${story == run.stories().get(0)}">
        <summary><code>${story.id()}</code> ${story.problem()}</summary>
        @template.part.story(story = story)
      </details>
    @endfor
  </section>
@endif
