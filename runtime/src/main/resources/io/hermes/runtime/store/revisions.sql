-- name: announce
INSERT INTO hermes_revisions (revision, fingerprint, seen_at) VALUES (:revision, :fingerprint, :now)
ON CONFLICT (revision, fingerprint) DO UPDATE SET seen_at = excluded.seen_at;

-- name: forget
DELETE FROM hermes_revisions WHERE seen_at < :kept_since;

-- name: newest
SELECT max(revision) FILTER (WHERE fingerprint = :fingerprint), max(revision) FILTER (WHERE seen_at >= :running_since)
FROM hermes_revisions;
