-- Six days of events, as intake and delivery would have left them. The temporary tables "size" and "flows" are given.
-- Of every 50 events one is dead and one unmatched. The first 200 have a type of their own, and still wait.
CREATE TEMPORARY VIEW planned AS
SELECT n, at, orders, (lpad(to_hex(at), 12, '0') || '7000' || '8' || lpad(to_hex(n), 15, '0'))::uuid AS ref,
       CASE WHEN n <= 200 THEN 'ready' WHEN n % 50 = 0 THEN 'dead' END AS state,
       CASE WHEN n % 2000 < 1000 THEN 'HTTP 500' ELSE 'Timeout' END AS reason,
       CASE WHEN n <= 200 THEN 40 ELSE n / 50 % 20 + CASE WHEN n % 50 = 1 THEN 20 ELSE 0 END END AS kind,
       CASE WHEN n % 4 = 0 THEN 'customer-' || n % (events / 20) ELSE '' END AS key
FROM size, generate_series(1, events) AS n,
     LATERAL (SELECT (extract(epoch FROM now()) * 1000)::bigint - 518400000 + 518400000 * n / events AS at) AS time;

INSERT INTO hermes_events (
    ref, identity, flow, received_at, priority, hops, outcome, collector, source, event_id, type, key, routes,
    executors, problems, content_type, headers, query, body)
SELECT ref, md5(n::text)::uuid, flow, at, 0, 0, outcome, 'in', 'in', 'event-' || n, type, key, route, route, '',
       'application/json', '{"user-agent":"shop/2.4"}', '{}',
       convert_to('{"id":"event-' || n || '","type":"' || type || '","note":"' || repeat('x', 200) || '"'
           || CASE WHEN orders THEN
                  ',"order":"SO-' || 70000000 + n || '","customer":{"name":"J\u00fcrgen M\u00fcller","card":"' || md5(n::text)
                  || '","site":"https:\/\/shop.example\/"},"lines":['
                  || repeat('{"sku":"' || md5(at::text) || '","title":"Wool socks","quantity":2,"price":12.50},', 6)
                  || '{"sku":"shipping","title":"Standard parcel","quantity":1,"price":4.90}]'
              ELSE '' END || '}', 'UTF8')
FROM planned JOIN flows USING (kind);

INSERT INTO hermes_attempts (
    event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason, message, output)
SELECT ref, n, at, 12, 1, 0, CASE WHEN state = 'dead' THEN 'failed' ELSE 'succeeded' END, route, 'send', route,
       CASE WHEN state = 'dead' THEN reason ELSE '' END, CASE WHEN state = 'dead' THEN 'it failed' ELSE '' END, ''
FROM planned JOIN flows USING (kind) WHERE outcome = 'routed' AND n > 200;

INSERT INTO hermes_deliveries (
    event, fence, due_at, origin_at, revision, size, rank, attempts, failures, replay, fallback, shared, state, route,
    action, executor, reason)
SELECT ref, n, at, at, 0, 300, 0, 1, 1, 0, false, false, state, route, 'send', route,
       CASE WHEN state = 'dead' THEN reason ELSE '' END
FROM planned JOIN flows USING (kind) WHERE n <= 200 OR n % 50 = 0;

INSERT INTO hermes_tallies (kind, counts)
SELECT kind, convert_to(json_object_agg(name, n)::text, 'UTF8') FROM (
    SELECT 'flows', concat_ws('|', outcome, collector, routes, executors, type), count(*) FROM hermes_events GROUP BY 2
    UNION ALL
    SELECT 'open', concat_ws('|', state, route, action, executor, '', reason), count(*) FROM hermes_deliveries GROUP BY 2
    UNION ALL
    SELECT 'open', CASE WHEN state = 'dead' THEN 'DEAD' ELSE 'PENDING' END, count(*) FROM hermes_deliveries GROUP BY 2
) AS counted (kind, name, n)
GROUP BY kind;
