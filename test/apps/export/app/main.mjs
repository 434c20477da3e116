const { runAgent } = await import(`./agents/${process.argv[2]}.mjs`);

console.log(await runAgent().catch((error) => error.name));
