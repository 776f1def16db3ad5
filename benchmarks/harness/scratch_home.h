// A temporary folder that stands in for every place where a driver may keep a cache.
#pragma once

#include <string>
#include <vector>

namespace bench {

class ScratchHome {
 public:
  ScratchHome();   // Creates the folder, empty.
  ~ScratchHome();  // Removes it with its contents.
  ScratchHome(const ScratchHome&) = delete;
  ScratchHome& operator=(const ScratchHome&) = delete;

  /// This process's environment, with the home, cache and temporary folders redirected here.
  std::vector<std::string> environment() const;

 private:
  std::string path_;
};

}  // namespace bench
