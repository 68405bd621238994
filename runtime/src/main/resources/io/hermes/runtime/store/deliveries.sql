-- sql/transaction.sql explains the spellings that leave PostgreSQL only one plan.

-- name: insert (postgres)
INSERT INTO hermes_deliveries (
    event, fence, due_at, origin_at, revision, size, rank, line, place, attempts, failures, replay, fallback, shared,
    state, route, action, executor, reason, steps)
SELECT unnest(:event::uuid[]), unnest(:fence::bigint[]), unnest(:due_at::bigint[]), unnest(:origin_at::bigint[]),
       unnest(:revision::bigint[]), unnest(:size::bigint[]), unnest(:rank::bigint[]), unnest(:line::bigint[]),
       unnest(:place::bigint[]), unnest(:attempts::bigint[]), unnest(:failures::bigint[]), unnest(:replay::bigint[]),
       unnest(:fallback::boolean[]), unnest(:shared::boolean[]), unnest(:state), unnest(:route), unnest(:action),
       unnest(:executor), unnest(:reason), unnest(:steps)
WHERE ASSUMED;

-- name: insert (sqlite)
INSERT INTO hermes_deliveries (
    event, fence, due_at, origin_at, revision, size, rank, line, place, attempts, failures, replay, fallback, shared,
    state, route, action, executor, reason, steps)
VALUES (
    :event, :fence, :due_at, :origin_at, :revision, :size, :rank, :line, :place, :attempts, :failures, :replay,
    :fallback, :shared, :state, :route, :action, :executor, :reason, :steps);

-- name: assume-held (postgres)
SELECT set_config('hermes.refuted', 'held', true)
FROM (SELECT FROM hermes_deliveries d,
          unnest(:event::uuid[], :route, :action, :fence::bigint[]) AS k (event, route, action, fence)
      WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action AND d.fence = k.fence
      FOR UPDATE OF d) AS held
HAVING count(*) < :count;

-- name: assume-held (sqlite)

-- name: delete (postgres)
DELETE FROM hermes_deliveries d
USING unnest(:event::uuid[], :route, :action, :fence::bigint[]) AS k (event, route, action, fence)
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action AND d.fence = k.fence AND ASSUMED
RETURNING d.fence;

-- name: delete (sqlite)
DELETE FROM hermes_deliveries WHERE event = :event AND route = :route AND action = :action AND fence = :fence
RETURNING fence;

-- name: of-events (postgres)
SELECT * FROM hermes_slim_deliveries WHERE event = ANY (:ref::uuid[])
UNION ALL
SELECT d.*, length(d.steps) FROM hermes_bundles b, hermes_unpack(b) d
WHERE b.first BETWEEN :earliest::uuid AND :latest::uuid AND d.event = ANY (:ref::uuid[]);

-- name: of-events (sqlite)
SELECT * FROM hermes_slim_deliveries WHERE event = :ref;

-- name: insert-attempts (postgres)

INSERT INTO hermes_attempts (
    event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason, message, output)
SELECT unnest(:event::uuid[]), unnest(:fence::bigint[]), unnest(:started_at::bigint[]), unnest(:duration_ms::bigint[]),
       unnest(:number::bigint[]), unnest(:replay::bigint[]), unnest(:outcome), unnest(:route), unnest(:action),
       unnest(:executor), unnest(:reason), unnest(:message), unnest(:output)
WHERE ASSUMED;

-- name: insert-attempts (sqlite)
INSERT INTO hermes_attempts (
    event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason, message, output)
VALUES (
    :event, :fence, :started_at, :duration_ms, :number, :replay, :outcome, :route, :action, :executor, :reason,
    :message, :output);

-- name: insert-late-attempts (postgres)
-- Its owner was stale, or sent it again because the answer to its commit was lost. The lock makes an erasure come
-- wholly before or after.
INSERT INTO hermes_attempts (
    event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason, message, output)
SELECT event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason,
       CASE WHEN erased THEN '' ELSE message END, CASE WHEN erased THEN '' ELSE output END
FROM unnest(:event::uuid[], :fence::bigint[], :started_at::bigint[], :duration_ms::bigint[], :number::bigint[],
            :replay::bigint[], :outcome, :route, :action, :executor, :reason, :message, :output)
     AS a (event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason, message, output),
     LATERAL (SELECT erased FROM hermes_events WHERE ref = ANY (ARRAY[a.event]) ORDER BY ref FOR SHARE) AS e
ON CONFLICT DO NOTHING;

-- name: insert-late-attempts (sqlite)
INSERT OR IGNORE INTO hermes_attempts (
    event, fence, started_at, duration_ms, number, replay, outcome, route, action, executor, reason, message, output)
SELECT :event, :fence, :started_at, :duration_ms, :number, :replay, :outcome, :route, :action, :executor, :reason,
       CASE WHEN erased THEN '' ELSE :message END, CASE WHEN erased THEN x'' ELSE :output END
FROM hermes_events WHERE ref = :event;

-- name: ready (postgres)
SELECT * FROM hermes_slim_deliveries
WHERE state = 'ready' AND executor = :executor AND (rank, due_at) >= (:rank, :due_at)
  AND (reason = '' OR NOT :untried_only)
ORDER BY rank, due_at LIMIT :count
FOR UPDATE SKIP LOCKED;

-- name: ready (sqlite)
SELECT * FROM hermes_slim_deliveries
WHERE state = 'ready' AND executor = :executor AND (rank, due_at) >= (:rank, :due_at)
  AND (reason = '' OR NOT :untried_only)
ORDER BY rank, due_at LIMIT :count;

-- name: newest-untried (postgres)
SELECT * FROM hermes_slim_deliveries
WHERE state = 'ready' AND executor = :executor AND reason = ''
  AND rank = (SELECT rank FROM hermes_deliveries WHERE state = 'ready' AND executor = :executor AND reason = ''
              ORDER BY rank LIMIT 1)
ORDER BY due_at DESC LIMIT :count
FOR UPDATE SKIP LOCKED;

-- name: newest-untried (sqlite)
SELECT * FROM hermes_slim_deliveries
WHERE state = 'ready' AND executor = :executor AND reason = ''
  AND rank = (SELECT rank FROM hermes_deliveries WHERE state = 'ready' AND executor = :executor AND reason = ''
              ORDER BY rank LIMIT 1)
ORDER BY due_at DESC LIMIT :count;

-- name: steps (postgres)
SELECT d.fence, d.steps
FROM unnest(:event::uuid[], :route, :action, :fence::bigint[]) AS k (event, route, action, fence), hermes_deliveries d
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action AND d.fence = k.fence;

-- name: steps (sqlite)
SELECT fence, steps FROM hermes_deliveries WHERE event = :event AND route = :route AND action = :action AND fence = :fence;

-- name: lease (postgres)
UPDATE hermes_deliveries d SET state = 'leased', fence = k.fence, due_at = k.until
FROM unnest(:event::uuid[], :route, :action, :fence::bigint[], :until::bigint[]) AS k (event, route, action, fence, until)
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action;

-- name: lease (sqlite)
UPDATE hermes_deliveries SET state = 'leased', fence = :fence, due_at = :until
WHERE event = :event AND route = :route AND action = :action;

-- name: delete-bundled (postgres)
DELETE FROM hermes_deliveries d USING unnest(:event::uuid[], :route, :action) AS k (event, route, action)
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action;

-- name: delete-bundled (sqlite)

-- name: renew (postgres)
-- The fence outlasts the lease until the next claim, so a late owner may still renew or settle.
UPDATE hermes_deliveries d SET state = 'leased', due_at = :until
FROM unnest(:event::uuid[], :route, :action, :fence::bigint[]) AS k (event, route, action, fence)
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action AND d.fence = k.fence
RETURNING d.fence;

-- name: renew (sqlite)
UPDATE hermes_deliveries SET state = 'leased', due_at = :until
WHERE event = :event AND route = :route AND action = :action AND fence = :fence
RETURNING fence;

-- name: renew-cancelled (postgres)
-- Keeps the place of a delivery that was cancelled during its call, for as long as the call lasts.
UPDATE hermes_deliveries d SET due_at = :until
FROM unnest(:event::uuid[], :route, :action, :fence::bigint[]) AS k (event, route, action, fence)
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action AND d.fence = k.fence
RETURNING d.fence;

-- name: renew-cancelled (sqlite)
UPDATE hermes_deliveries SET due_at = :until
WHERE event = :event AND route = :route AND action = :action AND fence = :fence
RETURNING fence;

-- name: release-due (postgres)
-- An expired lease goes back to where it stood in the backlog, not to the end. DeliveryRows explains the 2^61.
UPDATE hermes_deliveries
SET state = 'ready',
    reason = CASE WHEN state = 'leased' THEN 'LeaseExpired' ELSE reason END,
    due_at = CASE WHEN state = 'leased' THEN origin_at % 2305843009213693952 ELSE due_at END
WHERE ctid = ANY (ARRAY(
    SELECT ctid FROM hermes_deliveries
    WHERE state IN ('scheduled', 'leased') AND due_at BETWEEN :since AND :now
    ORDER BY due_at LIMIT :count
    FOR UPDATE SKIP LOCKED))
RETURNING executor;

-- name: release-due (sqlite)
UPDATE hermes_deliveries
SET state = 'ready',
    reason = CASE WHEN state = 'leased' THEN 'LeaseExpired' ELSE reason END,
    due_at = CASE WHEN state = 'leased' THEN origin_at % 2305843009213693952 ELSE due_at END
WHERE (event, route, action) IN (
    SELECT event, route, action FROM hermes_deliveries
    WHERE state IN ('scheduled', 'leased') AND due_at BETWEEN :since AND :now
    ORDER BY due_at LIMIT :count)
RETURNING executor;

-- name: have-ready (postgres)
SELECT name FROM unnest(:executor) AS name
WHERE (SELECT rank FROM hermes_deliveries WHERE state = 'ready' AND executor = name ORDER BY rank LIMIT 1) IS NOT NULL;

-- name: have-ready (sqlite)
SELECT executor FROM hermes_deliveries WHERE state = 'ready' AND executor = :executor LIMIT 1;

-- name: ready-of-task
SELECT * FROM hermes_slim_deliveries
WHERE state = 'ready' AND executor = :executor AND route = :route AND action = :action AND fallback = :fallback
  AND due_at < :before AND (reason <> '' OR NOT :retries_only)
ORDER BY rank, due_at LIMIT :count;

-- name: parked-of-task (postgres)
SELECT * FROM hermes_slim_deliveries
WHERE state = ANY (ARRAY['parked']) AND executor = :executor AND route = :route AND action = :action
  AND reason = :reason AND fallback = :fallback AND due_at < :before
ORDER BY state, event LIMIT :count;

-- name: parked-of-task (sqlite)
SELECT * FROM hermes_slim_deliveries
WHERE state = 'parked' AND executor = :executor AND route = :route AND action = :action AND reason = :reason
  AND fallback = :fallback AND due_at < :before
ORDER BY event LIMIT :count;

-- name: lock (postgres)
SELECT count(pg_advisory_xact_lock(1213353293, lock::integer)) FROM unnest(:lock::bigint[]) AS lock;

-- name: lock (sqlite)

-- name: line-tails (postgres)
SELECT k.line, tail.place
FROM unnest(:line::bigint[]) AS k (line),
     LATERAL (SELECT place FROM hermes_deliveries WHERE line = k.line AND place IS NOT NULL
              ORDER BY place DESC LIMIT 1) AS tail;

-- name: line-tails (sqlite)
SELECT line, place FROM hermes_deliveries WHERE line = :line AND place IS NOT NULL ORDER BY place DESC LIMIT 1;

-- name: others-in-line (postgres)
-- It starts at the head of the line, because a reroute may have put a delivery ahead of one that is leased.
SELECT other.*
FROM unnest(:line::bigint[], :fence::bigint[]) AS k (line, fence),
     LATERAL (SELECT * FROM hermes_slim_deliveries WHERE line = k.line AND place IS NOT NULL AND fence <> k.fence
              ORDER BY place LIMIT :each) AS other
LIMIT :count;

-- name: others-in-line (sqlite)
SELECT * FROM hermes_slim_deliveries WHERE line = :line AND place IS NOT NULL AND fence <> :fence
ORDER BY place LIMIT min(:each, :count);

-- name: overtaken (postgres)
SELECT member.*
FROM unnest(:line::bigint[], :place::bigint[]) AS k (line, place),
     LATERAL (SELECT place FROM hermes_deliveries WHERE line = k.line AND place > k.place
              ORDER BY place LIMIT 1) AS next,
     LATERAL (SELECT * FROM hermes_slim_deliveries WHERE line = k.line AND place = next.place OFFSET 0) AS member;

-- name: overtaken (sqlite)
SELECT * FROM hermes_slim_deliveries
WHERE line = :line AND place = (SELECT min(place) FROM hermes_deliveries WHERE line = :line AND place > :place);

-- name: block (postgres)
UPDATE hermes_deliveries d SET state = 'blocked', reason = '', fence = 1 + (random() * 9e18)::bigint
FROM unnest(:event::uuid[], :route, :action, :fence::bigint[]) AS k (event, route, action, fence)
WHERE d.event = ANY (ARRAY[k.event]) AND d.route = k.route AND d.action = k.action AND d.fence = k.fence
RETURNING k.fence;

-- name: block (sqlite)
UPDATE hermes_deliveries SET state = 'blocked', reason = '', fence = abs(random() / 2) + 1
WHERE event = :event AND route = :route AND action = :action AND fence = :fence
RETURNING :fence;

-- name: lease-successors (postgres)
-- It takes only the plain case: a small, due event with one delivery, no envelope and no group, while no
-- event has more to cancel.
WITH leased AS (
    UPDATE hermes_deliveries d SET state = 'leased', fence = 1 + (random() * 9e18)::bigint, due_at = k.until
    FROM unnest(:line::bigint[], :executor, :until::bigint[]) AS k (line, executor, until),
         LATERAL (SELECT event, route, action FROM hermes_deliveries WHERE line = k.line AND place IS NOT NULL
                  ORDER BY place LIMIT 1) AS head
    WHERE d.event = ANY (ARRAY[head.event]) AND d.route = head.route AND d.action = head.action
      AND d.state = (SELECT 'blocked') AND d.executor = k.executor AND d.due_at <= :now AND d.reason = ''
      AND NOT d.shared AND d.revision < 2305843009213693952 AND d.size + coalesce(length(d.steps), 0) <= :largest
      AND (SELECT envelope IS NULL FROM hermes_events WHERE ref = ANY (ARRAY[d.event]) ORDER BY ref LIMIT 1)
      AND (SELECT reach FROM hermes_cancellers WHERE owing ORDER BY reach LIMIT 1) IS NULL AND ASSUMED
    RETURNING d.*)
SELECT leased.*, length(leased.steps) AS steps_size, e.*,
       (SELECT paths FROM hermes_redactions WHERE event = e.ref) AS redact
FROM leased, LATERAL (SELECT * FROM hermes_events WHERE ref = ANY (ARRAY[leased.event]) ORDER BY ref LIMIT 1) AS e;

-- name: lease-successors (sqlite)

-- name: promote (postgres)
UPDATE hermes_deliveries d SET state = CASE WHEN d.due_at <= :now THEN 'ready' ELSE 'scheduled' END
FROM unnest(:line::bigint[]) AS k (line),
     LATERAL (SELECT place FROM hermes_deliveries WHERE line = k.line AND place IS NOT NULL
              ORDER BY place LIMIT 1) AS head,
     LATERAL (SELECT event, route, action FROM hermes_deliveries
              WHERE line = k.line AND place = head.place AND state = (SELECT 'blocked') OFFSET 0) AS member
WHERE d.event = ANY (ARRAY[member.event]) AND d.route = member.route AND d.action = member.action
  AND d.state = (SELECT 'blocked') AND ASSUMED
RETURNING d.executor;

-- name: promote (sqlite)
UPDATE hermes_deliveries SET state = CASE WHEN due_at <= :now THEN 'ready' ELSE 'scheduled' END
WHERE line = :line AND state = 'blocked'
  AND place = (SELECT min(place) FROM hermes_deliveries WHERE line = :line AND place IS NOT NULL)
RETURNING executor;

-- name: lock-of-events (postgres)
SELECT * FROM hermes_slim_deliveries WHERE event = ANY (:ref::uuid[]) ORDER BY event, route, action FOR UPDATE;

-- name: lock-of-events (sqlite)
SELECT * FROM hermes_slim_deliveries WHERE event = :ref;

-- name: past (postgres)
SELECT DISTINCT route, action, executor, outcome, replay,
       CASE WHEN outcome = 'succeeded' THEN reason ELSE '' END AS reason,
       CASE WHEN outcome = 'succeeded' THEN message ELSE '' END AS message,
       CASE WHEN outcome = 'succeeded' THEN output END AS output
FROM hermes_attempts WHERE event = :ref::uuid;

-- name: past (sqlite)
SELECT DISTINCT route, action, executor, outcome, replay,
       CASE WHEN outcome = 'succeeded' THEN reason ELSE '' END AS reason,
       CASE WHEN outcome = 'succeeded' THEN message ELSE '' END AS message,
       CASE WHEN outcome = 'succeeded' THEN output END AS output
FROM hermes_attempts WHERE event = :ref;

-- name: envelopes (postgres)
SELECT ref, envelope FROM hermes_events WHERE ref = ANY (:ref::uuid[]) ORDER BY ref;

-- name: envelopes (sqlite)
SELECT ref, envelope FROM hermes_events WHERE ref = :ref;
