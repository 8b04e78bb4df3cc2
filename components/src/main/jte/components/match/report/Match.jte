@import dev.sluice.components.match.model.ModelSummary
@import dev.sluice.components.page.Numbers
@param MatchFindings found
<dl class="figures">
  @if(found.linksTables())
    <div><dt>Links</dt><dd>${Numbers.grouped(found.links())}</dd></div>
  @else
    <div><dt>Groups of duplicates</dt><dd>${Numbers.grouped(found.groups())}</dd></div>
    <div><dt>Rows in them</dt><dd>${Numbers.grouped(found.rowsInGroups())}</dd></div>
  @endif
  <div><dt>Least probability</dt><dd>${found.probability()}</dd></div>
  <div><dt>Bits that a link needs</dt><dd>${MatchFindings.signed(found.neededBits())}</dd></div>
</dl>

<h2>What agreement says</h2>
@if(found.model().isLearnt())
  <p class="muted lead">Each bit doubles the odds that two rows match, and a pair's bits add up.
    Equal values get more than this if they are rare, and less if they are common. A missing value gets none.</p>
  <div class="fields">
    @for(ModelSummary.Field field : found.model().fields())
      <section class="card">
        <h3><span class="value">${field.name()}</span> <span class="badge">${field.kind()}</span></h3>
        @if(!field.overlaps().isEmpty())
          <p class="muted">Counts for less beside ${String.join(", ", field.overlaps())}, which says much the same.</p>
        @endif
        <div class="scroll"><table>
          <tr><th>Values are</th><th class="number">In matches</th><th class="number">By chance</th><th class="number">Bits</th><th></th></tr>
          @for(ModelSummary.Row row : field.levels())
            <tr>
              <td>${row.level()}</td>
              <td class="number">${MatchFindings.percent(row.inMatches())}</td>
              <td class="number">${MatchFindings.percent(row.byChance())}</td>
              @template.components.match.report.Weight(row.bits())
            </tr>
          @endfor
        </table></div>
      </section>
    @endfor
  </div>
@else
  <p class="card">There were too few rows to learn from. Only rows that agree closely in every column are linked.</p>
@endif

<div class="fields">
  <section>
    <h2>At another probability</h2>
    <div class="card">
      <table>
        <tr><th>Probability</th><th class="number">Links</th><th class="number">Change</th></tr>
        @for(MatchFindings.AtLimit limit : found.limits())
          <tr class="${limit.probability() == found.probability() ? "chosen" : null}">
            <td>${limit.probability()}</td>
            <td class="number">${Numbers.grouped(limit.links())}</td>
            <td class="number">${limit.change() == 0 ? "" : (limit.change() > 0 ? "+" : "−") + Numbers.grouped(Math.abs(limit.change()))}</td>
          </tr>
        @endfor
      </table>
      <p class="muted">Rows of one table that are exactly equal count as one here.
        @if(!found.linksTables())Each link joins two groups. Weak chains are cut only afterwards.@endif</p>
    </div>
  </section>
  @if(found.groups() > 0)
    <section>
      <h2>Sizes of the groups</h2>
      <div class="card"><table>
        <tr><th>Size</th><th class="number">Groups</th><th class="number">Rows</th></tr>
        @for(MatchFindings.OfSize size : found.groupSizes())
          <tr>
            <td>${Numbers.grouped(size.from())}@if(size.to() > size.from()) to ${Numbers.grouped(size.to())}@endif</td>
            <td class="number">${Numbers.grouped(size.groups())}</td>
            <td class="number">${Numbers.grouped(size.rows())}</td>
          </tr>
        @endfor
      </table></div>
    </section>
  @endif
</div>

@template.components.match.report.Pairs("The weakest links", "A higher probability would part these first.", found.justLinked())
@template.components.match.report.Pairs("The nearest misses", "A lower probability would link these first.", found.justApart())
@template.components.match.report.Pairs("Typical links", "These were drawn at random.", found.typical())

@if(!found.largestGroups().isEmpty())
  <h2>The largest groups</h2>
  <div class="card scroll"><table>
    <tr><th class="number">Rows</th><th class="number">First row</th><th>Its values</th></tr>
    @for(GroupSizes.Group group : found.largestGroups())
      <tr>
        <td class="number">${Numbers.grouped(group.rows())}</td>
        <td class="number">${Numbers.grouped(group.row())}</td>
        <td class="value wide">${String.join(" · ", group.values())}</td>
      </tr>
    @endfor
  </table></div>
@endif

<h2>Pairs that were compared</h2>
<div class="card">
  <p class="muted">Two rows were compared if they share any of these.</p>
  <ul>@for(String rule : found.model().rules())<li>${rule}</li>@endfor</ul>
</div>
