-- name: add (postgres)
INSERT INTO hermes_samples AS old (ring, at, series, sum, peak)
SELECT * FROM unnest(:ring::text[], :at::bigint[], :series::text[], :sum::bigint[], :peak::bigint[])
ON CONFLICT (ring, at, series) DO UPDATE SET sum = old.sum + excluded.sum, peak = greatest(old.peak, excluded.peak);

-- name: add (sqlite)
INSERT INTO hermes_samples (ring, at, series, sum, peak) VALUES (:ring, :at, :series, :sum, :peak)
ON CONFLICT (ring, at, series) DO UPDATE SET sum = sum + excluded.sum, peak = max(peak, excluded.peak);

-- name: drop-old
DELETE FROM hermes_samples WHERE ring = :ring AND at < :at;

-- name: between
SELECT at, series, sum, peak FROM hermes_samples WHERE ring = :ring AND at >= :from AND at < :to;

-- name: of-resource
SELECT at, series, sum, peak FROM hermes_samples
WHERE ring = :ring AND at >= :from AND at < :to AND substr(series, length(series) - length(:ending) + 1) = :ending;

-- name: of-scope
SELECT at, series, sum, peak FROM hermes_samples
WHERE ring = :ring AND at >= :from AND at < :to AND series LIKE '% ' || :owned AND series NOT LIKE :foreign;
