const isExternal = process.env.AI_PACKAGE === 'external';

export default {
  distDir: isExternal ? '.next-external' : '.next-bundled',
  serverExternalPackages: isExternal ? ['@loopledger/instrumentation', 'ai'] : [],
};
