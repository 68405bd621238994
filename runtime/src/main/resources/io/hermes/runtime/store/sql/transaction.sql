-- Settings last for one transaction, so that PgBouncer's transaction mode changes nothing.

-- name: begin
BEGIN;

-- name: begin-write
-- The deliveries table swings between empty and millions of rows faster than its statistics do, so plans are pinned
-- to index lookups. A process that is suspended mid-transaction must not keep its locks.
SELECT set_config('plan_cache_mode', 'force_generic_plan', true),
       set_config('enable_seqscan', 'off', true),
       set_config('enable_bitmapscan', 'off', true),
       set_config('enable_hashjoin', 'off', true),
       set_config('enable_mergejoin', 'off', true),
       set_config('enable_sort', 'off', true),
       set_config('jit', 'off', true),
       set_config('statement_timeout', '10s', true),
       set_config('idle_in_transaction_session_timeout', '5s', true),
       CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'on', true) END;

-- name: begin-read
SELECT set_config('plan_cache_mode', 'force_custom_plan', true),
       set_config('jit', 'off', true),
       set_config('statement_timeout', '10s', true),
       set_config('idle_in_transaction_session_timeout', '5s', true);

-- name: commit
COMMIT;
