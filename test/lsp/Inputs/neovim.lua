-- Prints the findings in blur.cu and takes the preferred fix of the first, until none is left.
local function await(count)
  local function shown()
    return #vim.diagnostic.get(0) == count
  end
  assert(vim.wait(60000, shown, 20), "expected " .. count .. " findings, not " .. vim.inspect(vim.diagnostic.get(0)))
  return vim.diagnostic.get(0)
end

local function preferred(action)
  return action.isPreferred
end

vim.cmd("filetype on")
vim.cmd.edit("blur.cu")
for left = 2, 1, -1 do
  local findings = await(left)
  for _, finding in ipairs(findings) do
    io.write(("%d:%d %s\n"):format(finding.lnum + 1, finding.col + 1, finding.code))
  end
  vim.api.nvim_win_set_cursor(0, { findings[1].lnum + 1, findings[1].col })
  vim.lsp.buf.code_action({ filter = preferred, apply = true })
  await(left - 1)
  io.write("fixed one\n")
end
vim.cmd.write()
io.write("done\n")
