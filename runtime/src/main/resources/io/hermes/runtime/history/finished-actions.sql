-- name: latest (postgres)
SELECT DISTINCT ON (route, action) route, action, executor, outcome, started_at,
       CASE WHEN outcome = 'skipped' THEN substr(message, 1, 8192) ELSE '' END AS message
FROM hermes_attempts WHERE event = :ref::uuid AND outcome IN ('succeeded', 'skipped')
ORDER BY route, action, started_at DESC, number DESC;

-- name: latest (sqlite)
SELECT route, action, executor, outcome, started_at,
       CASE WHEN outcome = 'skipped' THEN substr(message, 1, 8192) ELSE '' END AS message
FROM (SELECT route, action, executor, outcome, started_at, message,
             row_number() OVER (PARTITION BY route, action ORDER BY started_at DESC, number DESC) AS age
      FROM hermes_attempts WHERE event = :ref AND outcome IN ('succeeded', 'skipped'))
WHERE age = 1;
