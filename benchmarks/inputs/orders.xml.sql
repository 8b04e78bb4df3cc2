COPY (
  SELECT '<orders>'
  UNION ALL
  SELECT format('<order id="{}"><day>{}</day><sku>{}</sku><quantity>{}</quantity><amount>{}</amount></order>',
    order_id, day, sku, quantity, amount)
  FROM read_csv('${orders}', header = true, all_varchar = true)
  UNION ALL
  SELECT '</orders>'
) TO '${out}' (FORMAT csv, HEADER false, QUOTE '');
