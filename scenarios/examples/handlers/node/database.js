// A pool of PostgreSQL connections.
import pg from "pg";

export const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 4 });
pool.on("error", console.error);
pool.on("connect", (client) => client.on("error", console.error));

/**
 * Lends a connection. After an error it is closed, which ends its transaction and frees its locks.
 * @param {(client: pg.PoolClient) => Promise<void>} use
 */
export async function withClient(use) {
  const client = await pool.connect();
  try {
    await use(client);
  } catch (error) {
    client.release(true);
    throw error;
  }
  client.release();
}
