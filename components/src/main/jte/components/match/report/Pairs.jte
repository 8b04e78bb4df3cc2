@import dev.sluice.components.match.model.PairWeigher
@import dev.sluice.components.page.Numbers
@import java.util.List
@param String heading
@param String lead
@param List<MatchFindings.ShownPair> pairs
@if(!pairs.isEmpty())
  <h2>${heading}</h2>
  <p class="muted lead">${lead}</p>
  @for(MatchFindings.ShownPair pair : pairs)
    <details class="card pair" open="${pairs.indexOf(pair) < 2}">
      <summary>Rows ${Numbers.grouped(pair.row())} and ${Numbers.grouped(pair.otherRow())}
        <span class="badge note">${MatchFindings.percent(pair.probability())}</span>
        <span class="muted value">${pair.headline()}</span></summary>
      <div class="scroll"><table>
        <tr><th>Column</th><th>Row ${Numbers.grouped(pair.row())}</th><th>Row ${Numbers.grouped(pair.otherRow())}</th><th>Values are</th><th class="number">Bits</th><th class="weight"></th></tr>
        @for(PairWeigher.Term term : pair.columns())
          <tr>
            <td>${term.column()}</td>
            <td class="value">${term.one()}</td>
            <td class="value">${term.other()}</td>
            <td>${term.level()}</td>
            @template.components.match.report.Weight(term.bits())
          </tr>
        @endfor
        <tr class="chosen"><td colspan="4">Together</td>@template.components.match.report.Weight(pair.evidence())</tr>
      </table></div>
    </details>
  @endfor
@endif
