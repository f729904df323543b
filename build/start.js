// npm runs a script in the project's folder, but a relative path means one from where the user stands.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../out/node/cli.cjs');
