@param double bits
<td class="number">${MatchFindings.signed(bits)}</td>
<td class="weight"><svg class="bar ${bits < 0 ? "against" : "for"}" aria-hidden="true"><rect x="${MatchFindings.barStart(bits)}" width="${MatchFindings.barWidth(bits)}" height="100%"/></svg></td>
