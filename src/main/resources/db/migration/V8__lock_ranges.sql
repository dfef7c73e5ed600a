-- A lock can cover a range of a resource, and excludes every lock that overlaps it. An agent's run
-- locks its lock parameters for a range of rollout versions, where -1 stands for rows with none.
-- The columns are NULL for a lock that only has a name.
ALTER TABLE object_lock ADD COLUMN resource_name VARCHAR(500) ${bytewise};
ALTER TABLE object_lock ADD COLUMN range_low BIGINT;
ALTER TABLE object_lock ADD COLUMN range_high BIGINT;

-- Earlier releases wrote the range only into the name, as "agent X (all versions)", "agent X
-- (version 3)" or "agent X (version up to 3)". On Derby no lock outlives its server.
${postgresql} UPDATE object_lock SET (resource_name, range_low, range_high) = (
${postgresql}   SELECT part[1],
${postgresql}     CASE WHEN part[2] IS NULL AND part[3] IS NOT NULL THEN part[3]::BIGINT ELSE -1 END,
${postgresql}     COALESCE(part[3]::BIGINT, 9223372036854775807)
${postgresql}   FROM regexp_matches(lock_name, '^agent (.*) \((?:all versions|version (up to )?(\d+))\)$') part);
