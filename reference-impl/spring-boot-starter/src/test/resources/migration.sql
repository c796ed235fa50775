CREATE TABLE earlier_tables AS SELECT tablename::text FROM pg_tables WHERE schemaname = 'public';
