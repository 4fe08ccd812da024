-- Triggers keep the stamps and notify, so that a change made in plain SQL is picked up too.
CREATE OR REPLACE FUNCTION warren_rules_stamp() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    changed_owner text COLLATE "C";
    new_stamp bigint;
BEGIN
    IF TG_OP = 'TRUNCATE' THEN
        DELETE FROM warren_rules_owners;
        NOTIFY warren_rules;
        RETURN NULL;
    END IF;
    FOR changed_owner IN SELECT DISTINCT owner FROM changed ORDER BY owner LOOP
        new_stamp := hashtextextended(gen_random_uuid()::text, 0) | 1;
        INSERT INTO warren_rules_owners VALUES (changed_owner, new_stamp)
        ON CONFLICT (owner) DO UPDATE SET stamp = new_stamp;
        IF TG_ARGV[0] = 'old' AND NOT EXISTS (SELECT FROM warren_rules_directives WHERE owner = changed_owner) THEN
            DELETE FROM warren_rules_owners WHERE owner = changed_owner;
            new_stamp := 0;
        END IF;
        PERFORM pg_notify('warren_rules', new_stamp || ' ' || changed_owner);
    END LOOP;
    RETURN NULL;
END $$;

-- Locks the owner, and saves the changes if the schema and the rows are as the caller knows them.
-- Of the given rows, the first `kept` are updated and the rest are appended.
--
-- Planning these statements takes longer than running them, and a function keeps its plans even
-- behind a pooler. Later schemas keep its signature, so that an older program learns the version.
CREATE OR REPLACE FUNCTION warren_rules_save(
    known_version integer, writer text, known_stamp bigint, deleted text[], kept integer,
    ids text[], contents text[], states boolean[], dates text[], counts integer[],
    OUT present_version integer, OUT new_stamp bigint
) LANGUAGE plpgsql SET search_path FROM CURRENT SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    present_stamp bigint;
    last_old bigint;
    first_new bigint;
BEGIN
    SELECT max(version) INTO present_version FROM warren_rules_schema;
    -- A new owner gets a row to lock, which is rolled back unless a directive is saved.
    INSERT INTO warren_rules_owners AS locked VALUES (writer, 0)
    ON CONFLICT (owner) DO UPDATE SET stamp = locked.stamp RETURNING stamp INTO present_stamp;
    IF (present_version, present_stamp) IS DISTINCT FROM (known_version, known_stamp) THEN
        RETURN;
    END IF;

    IF cardinality(deleted) > 0 THEN
        DELETE FROM warren_rules_directives WHERE owner = writer AND id = ANY (deleted);
    END IF;
    FOR number IN 1..kept LOOP
        UPDATE warren_rules_directives
        SET content = contents[number], enabled = states[number], changes = counts[number]
        WHERE owner = writer AND id = ids[number];
    END LOOP;
    IF cardinality(ids) > kept THEN
        WITH appended AS (
            INSERT INTO warren_rules_directives (owner, id, content, enabled, created_at, changes)
            SELECT writer, * FROM unnest(ids, contents, states, dates, counts) OFFSET kept
            RETURNING position
        )
        SELECT min(position), (SELECT max(position) FROM warren_rules_directives WHERE owner = writer)
        INTO first_new, last_old FROM appended;
        -- Logical replication and some restores leave the sequence behind the rows.
        IF first_new <= last_old THEN
            UPDATE warren_rules_directives SET position = position - first_new + last_old + 1
            WHERE owner = writer AND id = ANY (ids[kept + 1:]);
        END IF;
    END IF;
    new_stamp := coalesce((SELECT stamp FROM warren_rules_owners WHERE owner = writer), 0);
END $$;
