-- Whoever changes a job locks its row in hermes_job_runs first.

-- name: insert
INSERT INTO hermes_jobs (
    id, kind, filter, rate, requested_by, requested_at, state, counting, total, processed, changed, due_at, turn,
    finished_at)
VALUES (
    :id, :kind, :filter, :rate, :requested_by, :now, :state, :counting, :total, :done, :done, :never, 0, :finished_at);

-- name: insert-run
INSERT INTO hermes_job_runs (job, selection, open, due_at, turn, outcomes) VALUES (:id, :selection, true, :now, 0, '{}');

-- name: by-id
SELECT j.*, (SELECT outcomes FROM hermes_job_runs WHERE job = j.id) AS outcomes FROM hermes_jobs j WHERE id = :id;

-- name: newest
SELECT j.*, (SELECT outcomes FROM hermes_job_runs WHERE job = j.id) AS outcomes
FROM hermes_jobs j WHERE id < :before AND filter LIKE :pattern ORDER BY id DESC LIMIT :count;

-- name: run-of-job
SELECT * FROM hermes_job_runs WHERE job = :id;

-- name: run-of-selection
SELECT * FROM hermes_job_runs WHERE selection = :selection;

-- name: open-runs
SELECT * FROM hermes_job_runs WHERE open;

-- name: lock-run
UPDATE hermes_job_runs SET turn = turn WHERE job = :id RETURNING *;

-- name: next-due
SELECT due_at FROM hermes_job_runs WHERE open AND due_at IS NOT NULL ORDER BY due_at LIMIT 1;

-- name: claim
-- Of two pods that pick one job, the second finds it no longer due.
UPDATE hermes_job_runs SET due_at = :lease_end, turn = turn + 1
WHERE job = (SELECT job FROM hermes_job_runs WHERE open AND due_at <= :now ORDER BY due_at LIMIT 1) AND due_at <= :now
RETURNING *;

-- name: due-without-run
SELECT id FROM hermes_jobs WHERE state = 'running' AND due_at <= :now ORDER BY due_at LIMIT 1;

-- name: adopt
-- Takes a job that a pod of release 0.1.0 began, between two of its steps.
UPDATE hermes_jobs SET due_at = :never, turn = turn + 1 WHERE id = :id AND state = 'running' AND due_at <= :now
RETURNING CASE WHEN NOT counting THEN reached END AS reached;

-- name: count-again
UPDATE hermes_jobs SET counting = true, reached = NULL WHERE id = :id;

-- name: counted
UPDATE hermes_jobs SET counting = false, total = processed + :counted WHERE id = :id;

-- name: reach
UPDATE hermes_jobs SET reached = :reached, error = :error WHERE id = :id;

-- name: reached
SELECT reached FROM hermes_jobs WHERE id = :id;

-- name: schedule
UPDATE hermes_job_runs SET due_at = :due_at WHERE job = :id;

-- name: advance
UPDATE hermes_jobs SET processed = processed + :processed, changed = changed + :changed WHERE id = :id;

-- name: set-outcomes
UPDATE hermes_job_runs SET outcomes = :outcomes WHERE job = :id;

-- name: finish
UPDATE hermes_jobs SET state = 'done', total = processed, finished_at = :now WHERE id = :id AND state = 'running';

-- name: close
UPDATE hermes_job_runs SET open = false, due_at = NULL WHERE job = :id;

-- name: abort
UPDATE hermes_jobs SET state = 'aborted', aborted_by = :aborted_by, finished_at = :now, error = NULL
WHERE id = :id AND state = 'running';
